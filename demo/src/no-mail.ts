/** A mail provider that only logs. Strapi's default would connect to the recipient's server. */
export function init() {
  return {
    async send({ to, subject }: { to: string; subject: string }): Promise<void> {
      strapi.log.info(`The demo sends no mail. Dropped "${subject}" to ${to}`);
    },
  };
}
