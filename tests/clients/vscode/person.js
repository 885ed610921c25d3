// Uses VS Code as a person does: opens the current folder, sends one prompt, and allows each call until the turn ends.
const { spawn } = require("node:child_process");
const { chromium } = require("playwright-core");

const PORT = 8080; // free, since the network namespace is our own
const DEADLINE = Date.now() + 220_000;

// The page redraws itself while extensions start, so a click can be lost.
async function untilItWorks(attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > DEADLINE) throw error;
      await new Promise((resolve) => setTimeout(resolve, 200));
    }
  }
}

async function chat(page) {
  const input = page.locator(".interactive-input-part");
  const models = page.getByRole("button", { name: "Add Models" });
  await untilItWorks(() => page.goto(`http://127.0.0.1:${PORT}/?folder=${process.cwd()}`, { timeout: 60_000 }));
  // With no sign-in, the agent's extension is off until the list of models has been opened.
  await untilItWorks(async () => {
    if (await models.isVisible()) return;
    await page.keyboard.press("Escape");
    await input.getByText("Auto", { exact: true }).click();
    await page.getByText("Manage Models...").click();
    await models.waitFor({ timeout: 60_000 });
  });
  await untilItWorks(() => input.getByText("scripted", { exact: true }).waitFor());
  await untilItWorks(async () => {
    await page.keyboard.press("Escape");
    await input.locator(".monaco-editor").first().click();
  });
  await page.keyboard.type("go");
  await page.keyboard.press("Enter");
  await untilItWorks(async () => {
    const allow = page.getByRole("button", { name: /^Allow/ }).first();
    if (await allow.isVisible()) await allow.click();
    await page.locator(".interactive-response:not(.chat-response-loading)", { hasText: "done" }).waitFor({ timeout: 200 });
  });
}

async function main(browserPath) {
  const off = ["telemetry", "update-check", "workspace-trust"].map((each) => `--disable-${each}`);
  const options = ["--auth=none", `--bind-addr=127.0.0.1:${PORT}`, ...off];
  const server = spawn(process.execPath, [require.resolve("code-server"), ...options], { detached: true, stdio: "ignore" });
  process.on("exit", () => process.kill(-server.pid, "SIGKILL"));
  const browser = await chromium.launch({ executablePath: browserPath });
  const page = await browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(5_000);
  try {
    await chat(page);
  } catch (error) {
    console.error(error, await page.innerText("body"));
    process.exitCode = 1;
  }
  await browser.close();
  process.exit();
}

main(process.argv[2]);
