/** The servers that Arcane is pointed at. All of them listen on this host's loopback. @module */

import { createSign, generateKeyPairSync } from "node:crypto";
import { execFileSync } from "node:child_process";

export interface Server extends AsyncDisposable {
  url: string;
  /** The path and body of each request so far. */
  received: string[];
}

type Handler = (url: URL, body: Uint8Array) => Response | Promise<Response>;

export function serve(handler: Handler = () => Response.json({ success: true })): Server {
  const received: string[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const [url, body] = [new URL(request.url), await request.bytes()];
    received.push(`${url.pathname} ${new TextDecoder().decode(body)}`);
    return handler(url, body);
  });
  const url = `http://127.0.0.1:${server.addr.port}`;
  return { url, received, [Symbol.asyncDispose]: () => server.shutdown() };
}

/** A repository with the branch `main`, over Git's smart HTTP protocol. */
export function serveGit(): Server & { commit(files: Record<string, string>): void } {
  const cwd = Deno.makeTempDirSync();
  const git = (args: string[], input?: Uint8Array) => execFileSync("git", args, { cwd, input });
  git(["init", "--quiet", "--initial-branch=main"]);
  const server = serve(({ pathname }, body) => {
    const pack = ["upload-pack", "--stateless-rpc"];
    const [type, parts] = pathname.endsWith("/info/refs")
      ? ["advertisement", [
        "001e# service=git-upload-pack\n0000",
        git([...pack, "--advertise-refs", "."]),
      ]]
      : ["result", [git([...pack, "."], body)]];
    return new Response(new Blob(parts, { type: `application/x-git-upload-pack-${type}` }));
  });
  return {
    ...server,
    url: `${server.url}/site.git`,
    commit(files) {
      for (const [name, text] of Object.entries(files)) {
        Deno.writeTextFileSync(`${cwd}/${name}`, text);
      }
      git(["add", "."]);
      git(["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Change"]);
    },
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      await Deno.remove(cwd, { recursive: true });
    },
  };
}

/** An OpenID provider that signs every device in as `username`. */
export function serveIdentity(clientId: string, username: string, deviceCode: string): Server {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const person = { sub: username, preferred_username: username };

  function idToken(iss: string): string {
    const claims = { ...person, iss, aud: clientId, exp: Math.floor(Date.now() / 1000) + 600 };
    const signed = [{ alg: "RS256" }, claims]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
    return `${signed}.${createSign("sha256").update(signed).sign(privateKey, "base64url")}`;
  }

  return serve(({ origin, pathname }) => {
    const answers: Record<string, unknown> = {
      "/.well-known/openid-configuration": {
        issuer: origin,
        authorization_endpoint: `${origin}/authorize`,
        device_authorization_endpoint: `${origin}/device`,
        token_endpoint: `${origin}/token`,
        userinfo_endpoint: `${origin}/person`,
        jwks_uri: `${origin}/keys`,
      },
      "/device": {
        device_code: deviceCode,
        user_code: "ABCD-EFGH",
        verification_uri: `${origin}/verify`,
        expires_in: 600,
      },
      "/token": { access_token: "access", token_type: "Bearer", id_token: idToken(origin) },
      "/person": person,
      "/keys": { keys: [publicKey.export({ format: "jwk" })] },
    };
    return Response.json(answers[pathname] ?? {});
  });
}
