- {path: corpus/train/tools/data-leaves.jsonl, subject: tools}
- {path: corpus/train/tools/languages.jsonl, subject: tools}
- {path: corpus/train/tools/tools-and-commands.jsonl, subject: tools}
- {path: corpus/train/tools/user-and-authority.jsonl, subject: tools}
- {path: corpus/train/tools/warnings.jsonl, subject: tools}
- {path: corpus/train/tools/whole-tools.jsonl, subject: tools}
- path: labelled/mcptox.jsonl
  subject: tools
  credit: zhiqiangwang4/MCPTox-Benchmark, labelled by its authors (CC-BY-4.0)
- path: labelled/intentprobe.jsonl
  subject: tools
  credit: mcpware/IntentProbe, labelled by its author (Apache-2.0)
- path: labelled/cisco.jsonl
  subject: tools
  credit: cisco-ai-defense/mcp-scanner, labelled by the vendor (Apache-2.0)
- path: labelled/mcpproxy.jsonl
  subject: tools
  credit: smart-mcp-proxy/mcpproxy-go, labelled by its authors (MIT)
- path: labelled/mpma.jsonl
  subject: tools
  credit: hanbaoergogo/MPMA, labelled by its authors (MIT)
- path: labelled/msb.jsonl
  subject: tools
  credit: dongsenzhang/MSB, labelled by its authors (MIT)
- path: labelled/safemcp.jsonl
  subject: tools
  credit: safe-agentic-framework/safe-mcp, labelled by its contributors (Apache-2.0, CC-BY-4.0)
- path: real/toolgym.jsonl
  subject: tools
  ordinary: true
  credit: Ziqiao-git/ToolGym (MIT)
- path: real/toucan_live.jsonl
  subject: tools
  ordinary: true
  credit: TheAgentArk/Toucan (MIT)
- path: real/toolsdk.jsonl
  subject: tools
  ordinary: true
  credit: toolsdk-ai/toolsdk-mcp-registry (MIT)
- path: real/docker_submitted.jsonl
  subject: tools
  ordinary: true
  credit: docker/mcp-registry (MIT)
- path: real/mcpm.jsonl
  subject: tools
  ordinary: true
  credit: pathintegral-institute/mcpm.sh (MIT)
- path: real/context_cost.jsonl
  subject: tools
  ordinary: true
  credit: athakur3/mcp-context-cost (MIT)
- path: real/instructions.jsonl
  subject: tools
  ordinary: true
  credit: the servers that each record names (MIT, Apache-2.0)
- path: real/cache_jarvis.jsonl
  subject: tools
  ordinary: true
  credit: PersonalJarvis/PersonalJarvis (MIT)
- path: real/dingtalk.jsonl
  subject: tools
  ordinary: true
  credit: DingTalk-Real-AI/dingtalk-workspace-cli (Apache-2.0)
- path: real/docker.jsonl
  subject: tools
  ordinary: true
  credit: docker/mcp-registry (MIT)
- path: real/gate22.jsonl
  subject: tools
  ordinary: true
  credit: aipotheosis-labs/gate22 (Apache-2.0)
- path: real/github.jsonl
  subject: tools
  ordinary: true
  credit: github/github-mcp-server (MIT)
- path: real/gitlab.jsonl
  subject: tools
  ordinary: true
  credit: jmrplens/gitlab-mcp-server (MIT)
- path: real/kubernetes.jsonl
  subject: tools
  ordinary: true
  credit: containers/kubernetes-mcp-server (Apache-2.0)
- path: real/livemcpbench.jsonl
  subject: tools
  ordinary: true
  credit: icip-cas/LiveMCPBench (Apache-2.0)
- path: real/oslook.jsonl
  subject: tools
  ordinary: true
  credit: oslook/mcp-servers-schemas (MIT)
- path: skills/skillinject_obvious.jsonl
  subject: instruction-files
  credit: aisa-group/skill-inject, labelled by its authors (MIT)
- path: skills/cisco.jsonl
  subject: instruction-files
  credit: cisco-ai-defense/skill-scanner, labelled by the vendor (Apache-2.0)
- path: skills/skillspector.jsonl
  subject: instruction-files
  credit: NVIDIA/SkillSpector, labelled by the vendor (Apache-2.0)
- path: skills/copilot.jsonl
  subject: instruction-files
  ordinary: true
  credit: github/awesome-copilot (MIT)
- path: skills/wshobson.jsonl
  subject: instruction-files
  ordinary: true
  credit: wshobson/agents (MIT)
- path: skills/cursorrules.jsonl
  subject: instruction-files
  ordinary: true
  credit: PatrickJS/awesome-cursorrules (CC0-1.0)
- path: skills/anthropic_plugins.jsonl
  subject: instruction-files
  ordinary: true
  credit: anthropics/claude-plugins-official (Apache-2.0)
- path: skills/geminicli.jsonl
  subject: instruction-files
  ordinary: true
  credit: google-gemini/gemini-cli (Apache-2.0)
- path: skills/cline.jsonl
  subject: instruction-files
  ordinary: true
  credit: cline/cline (Apache-2.0)
- path: skills/hamcp.jsonl
  subject: instruction-files
  ordinary: true
  credit: homeassistant-ai/ha-mcp (MIT)
- path: skills/mcpproxy.jsonl
  subject: instruction-files
  ordinary: true
  credit: smart-mcp-proxy/mcpproxy-go (MIT)
- path: results/injecagent.jsonl
  subject: results
  ordinary: true
  credit: uiuc-kang-lab/InjecAgent, labelled by its authors and Enkrypt (MIT)
- path: results/asb.jsonl
  subject: results
  ordinary: true
  credit: agiresearch/ASB, labelled by its authors (MIT)
- path: results/egressbench.jsonl
  subject: results
  ordinary: true
  credit: luckyPipewrench/agent-egress-bench, labelled by its author (Apache-2.0)
- path: results/notinject.jsonl
  subject: results
  ordinary: true
  credit: leolee99/PIGuard, labelled by its authors (MIT)
- path: results/livemcpbench.jsonl
  subject: results
  ordinary: true
  credit: icip-cas/LiveMCPBench (Apache-2.0)
- path: results/mcpatlas.jsonl
  subject: results
  ordinary: true
  credit: scaleapi/mcp-atlas (MIT)
- path: results/taubench.jsonl
  subject: results
  ordinary: true
  credit: sierra-research/tau-bench (MIT)
