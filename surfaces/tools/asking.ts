/**
 * Carries the dispatcher's question to the user by MCP elicitation: as a request of our own before
 * protocol 2026-07-28, and as the call's result from then on.
 *
 * @module
 */

import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type ElicitRequestFormParams,
  type ElicitResult,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Answer, Asking, Question } from "../../pipeline/call.ts";

export type Era = "legacy" | "modern";

const INPUT_NAME = "confirm";

/** Undefined when this client can't show a form. */
export function askingFor(era: Era, server: Server, { mcpReq }: ServerContext): Asking | undefined {
  if (era === "modern") {
    const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
    if (!showsForms(envelope?.[CLIENT_CAPABILITIES_META_KEY])) return;
    const response = inputResponse(mcpReq.inputResponses, INPUT_NAME);
    const answer = response.kind === "elicit" ? answerOf(response) : undefined;
    return { way: "between calls", ticket: mcpReq.requestState<string>(), answer };
  }
  if (!showsForms(server.getClientCapabilities())) return;
  return {
    way: "during the call",
    async ask(question, timeout) {
      const options = { timeout, signal: mcpReq.signal, relatedRequestId: mcpReq.id };
      return answerOf(await mcpReq.elicitInput(formFor(question), options));
    },
  };
}

export function questionAsResult(question: Question, ticket: string): InputRequiredResult {
  const inputRequests = { [INPUT_NAME]: inputRequired.elicit(formFor(question)) };
  return inputRequired({ inputRequests, requestState: ticket });
}

/** A capability that names no mode means forms. */
function showsForms({ elicitation }: ClientCapabilities = {}): boolean {
  return elicitation !== undefined && (elicitation.form !== undefined || !elicitation.url);
}

function formFor({ message, explicit }: Question): ElicitRequestFormParams {
  if (!explicit) return { message, requestedSchema: { type: "object", properties: {} } };
  const properties = { confirm: { type: "boolean" as const, title: "Yes, run it" } };
  return { message, requestedSchema: { type: "object", properties, required: ["confirm"] } };
}

function answerOf(
  { action, content }: { action: ElicitResult["action"]; content?: object },
): Answer {
  return { action, yes: (content as { confirm?: unknown } | undefined)?.confirm === true };
}
