mcpServers:
  - name: a # c
    command: npx
    args:
      - -y
      - "a"
  - {name: b, url: "https://a.example/mcp"}
