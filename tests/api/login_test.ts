import assert from "node:assert/strict";
import { fails, mock, ok, problem, test, WRITE } from "./mock.ts";

const credential = { username: "admin", password: "hunter22" };
const fifty = <T>(call: () => Promise<T>) => Promise.all(Array.from({ length: 50 }, call));
const count = ({ seen }, wanted) => seen.filter(({ path }) => path === wanted).length;

function withSessions({ refreshes = true } = {}) {
  const state = { issued: 0, valid: "", writes: 0 };
  const arcane = mock(({ path, request }) => {
    if (path === "/auth/refresh" && !refreshes) return problem(401, "expired");
    if (path.startsWith("/auth/")) {
      state.valid = `token${++state.issued}`;
      return ok({ token: state.valid, refreshToken: `refresh${state.issued}` });
    }
    const accepted = request.headers.get("authorization") === `Bearer ${state.valid}`;
    return accepted ? ok(++state.writes) : problem(401, "expired");
  }, { credential });
  return Object.assign(arcane, { state });
}

for (const refreshes of [true, false]) {
  test(`50 calls share one login, then one ${refreshes ? "refresh" : "new login"}`, async () => {
    await using arcane = withSessions({ refreshes });
    await fifty(() => arcane.send(WRITE));
    arcane.state.valid = "";
    await fifty(() => arcane.send(WRITE));
    assert.equal(arcane.state.writes, 100);
    assert.equal(count(arcane, "/auth/refresh"), 1);
    assert.equal(count(arcane, "/auth/login"), refreshes ? 1 : 2);
    assert.deepEqual(arcane.client.secrets(), ["hunter22", "token2", "refresh2"]);
  });
}

const refusals: [string, () => Response, string, RegExp][] = [
  ["a wrong password", () => problem(401, "Invalid"), "unauthorized", /ARCANE_PASSWORD/],
  ["the login limit", () => problem(429, "rate limit"), "rate_limited", /60s/],
  ["a second factor", () => ok({ status: "mfa_required" }), "unauthorized", /MFA.*ARCANE_API_KEY/],
];
for (const [name, answer, reason, message] of refusals) {
  test(`${name} is explained, and not tried again`, async () => {
    await using arcane = mock(answer, { credential });
    await fifty(() => fails(arcane.send(WRITE), reason, "no", message));
    await fails(arcane.send(), reason);
    assert.equal(arcane.seen.length, 1);
  });
}

test("a route that rejects every token stays within the login limit", async () => {
  let issued = 0;
  await using arcane = mock(
    ({ path }) => path.startsWith("/auth/") ? ok({ token: `t${++issued}` }) : problem(401, "no"),
    { credential },
  );
  for (let call = 0; call < 10; call++) await fails(arcane.send(), "unauthorized");
  assert.equal(issued, 3);
});
