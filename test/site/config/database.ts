export default ({ env }) => ({ connection: env.json('TEST_SITE').database });
