import {
  type JSONRPCMessage,
  ProtocolErrorCode,
  Server,
  type Transport,
} from "@modelcontextprotocol/server";

/**
 * A server of the 2025 protocols, which give an unknown resource the code -32002. The SDK replaces
 * that with the later protocols' code, whatever a handler throws, so it is put back on the way out.
 */
export class LegacyServer extends Server {
  override connect(transport: Transport): Promise<void> {
    const send = transport.send.bind(transport);
    transport.send = (message, options) => send(withLegacyCode(message), options);
    return super.connect(transport);
  }
}

function withLegacyCode(message: JSONRPCMessage): JSONRPCMessage {
  if (!("error" in message) || !(message.error.data as { uri?: string } | undefined)?.uri) {
    return message;
  }
  return { ...message, error: { ...message.error, code: ProtocolErrorCode.ResourceNotFound } };
}
