import assert from "node:assert/strict";
import { connect } from "../support/client.ts";
import { lab, labTest } from "../support/lab.ts";
import { CHROMIUM, launch, openPage } from "../view/browser.ts";

if (CHROMIUM) {
  labTest("the page shows a real fleet and project, whole and with no secret", async () => {
    await using mcp = await connect({ env: lab.env, showsPages: true });
    await using browser = await launch();
    await using view = await openPage(browser, mcp);
    await view.show({ view: "fleet" });
    assert.match(await view.text(), /Unreachable[^]*edge[^]*Updates[^]*Memory[^]*[KM]iB/);
    assert.doesNotMatch(await view.text(), /Could not be read/);

    await view.page.getByRole("button", { name: "shop", exact: true }).click();
    await view.page.getByRole("heading", { name: "History" }).waitFor();
    await view.settled();
    assert.match(await view.text(), /Services[^]*would change[^]*db ready/);
    assert.doesNotMatch(await view.text(), /Could not be read/);
    for (const secret of lab.secrets) assert.ok(!(await view.page.content()).includes(secret));
  });
}
