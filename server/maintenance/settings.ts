export const maintenanceSettings = {};
