// A server of both eras on the official TypeScript SDK, on stdio.
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

serveStdio(() => {
  const server = new McpServer({ name: "sums", version: "1", title: "Sums" }, { instructions: "Does sums." });
  const inputSchema = z.object({ a: z.number(), b: z.number() });
  server.registerTool("add", { description: "Adds two numbers.", inputSchema }, async ({ a, b }) => ({
    content: [{ type: "text", text: String(a + b) }],
  }));
  // The SDK spells this definition differently in each era.
  server.registerTool("primes", { description: "Lists primes.", outputSchema: z.array(z.number()) }, async () => ({
    content: [],
    structuredContent: [2, 3],
  }));
  return server;
});
