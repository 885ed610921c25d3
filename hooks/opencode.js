// Written by `cauter hooks install --agent opencode`, and removed by `cauter hooks uninstall`.
// It passes each event to `cauter hook opencode`. Where cauter is missing or fails, the call goes ahead.
import { execFile } from "node:child_process"

const MISSING = "Tell the user: cauter is not installed or cannot start, so its rules are not enforced here."

export const Cauter = async ({ directory }) => {
  let servers = {} // of MCP, by name
  const parents = new Map() // by a sub-agent's session: the one that a person began
  const briefs = new Map() // by session
  const running = new Map() // by call: what the model is to read with the result
  const failed = new Map() // by call: the advice on its error

  const ask = (hook_event_name, session, fields) =>
    new Promise((resolve) => {
      const child = execFile("cauter", ["hook", "opencode"], { cwd: directory, timeout: 30000 }, (error, stdout) => {
        try {
          resolve(JSON.parse(stdout))
        } catch {
          resolve(error && hook_event_name === "SessionStart" ? { text: MISSING } : {})
        }
      })
      child.stdin.on("error", () => {})
      const run = parents.has(session) ? { session_id: parents.get(session), agent_id: session } : { session_id: session }
      child.stdin.end(JSON.stringify({ hook_event_name, ...run, cwd: directory, servers, ...fields }))
    }).catch(() => ({}))

  const begin = (session) => {
    if (!briefs.has(session)) briefs.set(session, ask("SessionStart", session))
    return briefs.get(session)
  }
  const call = ({ tool, callID }, args) => ({ tool_name: tool, tool_use_id: callID, tool_input: args })
  const joined = (...texts) => texts.filter(Boolean).join("\n\n")

  return {
    config: async ({ mcp }) => {
      servers = Object.fromEntries(Object.keys(mcp ?? {}).map((name) => [name.replace(/[^\w-]/g, "_"), true]))
    },

    event: async ({ event: { type, properties } }) => {
      const { id, parentID } = properties?.info ?? {}
      if (type === "session.created" && parentID) parents.set(id, parents.get(parentID) ?? parentID)
      if (type === "session.idle") await ask("Stop", properties.sessionID)
    },

    "chat.message": async ({ sessionID }, { parts }) => {
      if (parents.has(sessionID)) return
      await begin(sessionID)
      await ask("UserPromptSubmit", sessionID, { prompt: joined(...parts.map((part) => !part.synthetic && part.text)) })
    },

    // The system prompt outlasts compaction.
    "experimental.chat.system.transform": async ({ sessionID }, output) => {
      if (!sessionID) return
      const { text } = await begin(parents.get(sessionID) ?? sessionID)
      if (text) output.system[0] = joined(output.system[0], text)
    },

    "tool.execute.before": async (input, output) => {
      const { stop, text, command } = await ask("PreToolUse", input.sessionID, call(input, output.args))
      if (stop) throw new Error(text)
      if (command) output.args.command = command
      running.set(input.callID, text)
    },

    "tool.execute.after": async (input, output) => {
      const early = running.get(input.callID)
      running.delete(input.callID)
      if (!output) return
      const { exit, output: bare } = output.metadata ?? {}
      const timeout = exit == null && /exceeding timeout/.test(output.output?.slice(-2000))
      const tool_response = input.tool === "bash" ? { output: bare ?? output.output, exit, timeout } : {}
      const { text } = await ask("PostToolUse", input.sessionID, { ...call(input, input.args), tool_response })
      if (typeof output.output === "string") output.output = joined(output.output, early, text)
      else if (early || text) output.content?.push({ type: "text", text: joined(early, text) }) // an MCP server's
    },

    // A tool that fails has no event of its own, so its error is met on the way to the model.
    "experimental.chat.messages.transform": async (_, output) => {
      for (const part of output.messages.flatMap((message) => message.parts)) {
        if (part.type !== "tool" || part.state.status !== "error") continue
        if (running.has(part.callID)) {
          const fields = { ...call(part, part.state.input), error: part.state.error }
          const { text } = await ask("PostToolUseFailure", part.sessionID, fields)
          failed.set(part.callID, joined(running.get(part.callID), text))
          running.delete(part.callID)
        }
        const advice = failed.get(part.callID)
        if (advice && !part.state.error.endsWith(advice)) {
          part.state = { ...part.state, error: joined(part.state.error, advice) }
        }
      }
    },
  }
}
