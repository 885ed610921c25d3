// Written by `cauter hooks install --agent pi`, and removed by `cauter hooks uninstall`.
// It passes each event to `cauter hook pi`. Where cauter is missing or fails, the call goes ahead.
import { spawnSync } from "node:child_process"

const MISSING = "Tell the user: cauter is not installed or cannot start, so its rules are not enforced here."

export default function (pi) {
  let brief
  const running = new Map() // by call: what the model is to read with the result

  // Pi does not wait for a handler at the end of a turn, so the answer must be there when this returns.
  const ask = (hook_event_name, { cwd, sessionManager }, fields) => {
    const input = JSON.stringify({ hook_event_name, session_id: sessionManager.getSessionId(), cwd, ...fields })
    const { stdout, status } = spawnSync("cauter", ["hook", "pi"], { cwd, input, timeout: 30000 })
    try {
      return JSON.parse(stdout ?? "")
    } catch {
      return status !== 0 && hook_event_name === "SessionStart" ? { text: MISSING } : {}
    }
  }
  const call = (event) => ({ tool_name: event.toolName, tool_use_id: event.toolCallId, tool_input: event.input })

  // The system prompt outlasts compaction.
  pi.on("before_agent_start", ({ prompt, systemPrompt }, context) => {
    brief ??= ask("SessionStart", context).text ?? ""
    ask("UserPromptSubmit", context, { prompt })
    // The user may have this file too.
    if (!systemPrompt.includes(brief)) return { systemPrompt: `${systemPrompt}\n\n${brief}` }
  })

  pi.on("tool_call", (event, context) => {
    const { stop, text, command } = ask("PreToolUse", context, call(event))
    if (stop) return { block: true, reason: text }
    if (command) event.input.command = command
    running.set(event.toolCallId, text)
  })

  pi.on("tool_result", (event, context) => {
    const output = event.isError || event.toolName === "bash" ? event.content[0]?.text : ""
    const answer = ask("PostToolUse", context, { ...call(event), [event.isError ? "error" : "output"]: output })
    const text = [running.get(event.toolCallId), answer.text].filter(Boolean).join("\n\n")
    running.delete(event.toolCallId)
    if (text) return { content: [...event.content, { type: "text", text }] }
  })

  pi.on("message_end", ({ message }, context) => {
    if (message.role !== "assistant" || message.stopReason !== "stop") return
    const { stop, text } = ask("Stop", context)
    const how = { deliverAs: "followUp", triggerTurn: true }
    if (stop) pi.sendMessage({ customType: "cauter", content: text, display: true }, how)
  })
}
