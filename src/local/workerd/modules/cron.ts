/** workerd has no cron of its own. A request to this Worker runs Shed's `scheduled` handler. */
export default {
  async fetch(_request: Request, env: { SHED: { scheduled(): Promise<unknown> } }): Promise<Response> {
    return Response.json(await env.SHED.scheduled());
  },
};
