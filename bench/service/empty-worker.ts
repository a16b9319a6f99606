export default { fetch: (): Response => Response.json({}) };
