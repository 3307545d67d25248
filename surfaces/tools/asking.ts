/**
 * Carries the dispatcher's question to the user by MCP elicitation: as a request of our own before
 * protocol 2026-07-28, and as the call's result from then on.
 *
 * @module
 */

import {
  type ClientCapabilities,
  type ElicitRequestFormParams,
  type ElicitResult,
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Answer, Asking, Question } from "../../pipeline/call.ts";
import type { Client } from "../client.ts";

const INPUT_NAME = "confirm";

/** Undefined when this client can't show a form. */
export function askingFor(
  { era, capabilities }: Client,
  { mcpReq }: ServerContext,
): Asking | undefined {
  if (!showsForms(capabilities)) return;
  if (era === "modern") {
    const response = inputResponse(mcpReq.inputResponses, INPUT_NAME);
    const answer = response.kind === "elicit" ? answerOf(response) : undefined;
    return { way: "between calls", ticket: mcpReq.requestState<string>(), answer };
  }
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
