// The official TypeScript client: `client.mjs ERA CALLS (URL | COMMAND...)` prints all that it sees as JSON.
import { Client, SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [era, calls, target, ...args] = process.argv.slice(2);
const seen = { questions: [], results: [] };
const options = { capabilities: { elicitation: {} }, versionNegotiation: { mode: era === "legacy" ? "legacy" : "auto" } };
const client = new Client({ name: "test", version: "1" }, options);
client.setRequestHandler("elicitation/create", async (request) => {
  seen.questions.push(request.params.message);
  return { action: "accept", content: {} };
});

const Remote = target.endsWith("/sse") ? SSEClientTransport : StreamableHTTPClientTransport;
await client.connect(target.startsWith("http://") ? new Remote(new URL(target)) : new StdioClientTransport({ command: target, args }));
seen.version = client.getNegotiatedProtocolVersion();
seen.instructions = client.getInstructions();
seen.tools = await client.listTools();
if (client.getServerCapabilities().prompts) seen.prompts = await client.listPrompts();
for (const [name, values] of JSON.parse(calls)) seen.results.push(await client.callTool({ name, arguments: values }));
await client.close();
console.log(JSON.stringify(seen));
