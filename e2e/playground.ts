// The fixture that every browser test starts from: the page, as a user handles it.
import { test as base, expect, type FrameLocator, type Locator, type Page } from '@playwright/test';

export { expect };

type Language = 'typescript' | 'python';
type Ending = 'Finished' | 'Failed' | 'Stopped';

export const plainLink = (code: string, language: Language = 'typescript') =>
  `#lang=${language}&code=${encodeURIComponent(code)}`;

export class Playground {
  readonly status: Locator;
  readonly output: Locator;
  readonly lineage: Locator;
  readonly notice: Locator;
  readonly dialog: Locator;
  readonly editor: Locator;

  /** `root` is the frame that holds an embedded playground. */
  constructor(
    readonly page: Page,
    readonly root: Page | FrameLocator = page,
  ) {
    this.status = root.getByRole('status', { name: 'Run status' });
    this.output = root.getByRole('log', { name: 'Output' });
    this.lineage = root.getByRole('region', { name: 'Lineage' });
    this.notice = root.locator('.notice');
    this.dialog = root.getByRole('dialog');
    this.editor = root.getByRole('region', { name: 'Editor' });
  }

  button(name: string): Locator {
    return this.root.getByRole('button', { name, exact: true });
  }

  /** Loads the page afresh, with this after its `#`. */
  async visit(hash = '') {
    await this.page.goto('about:blank');
    await this.page.goto(`./${hash}`);
  }

  /** Opens a program by link, and waits for its run to end. */
  async open(code: string, language: Language = 'typescript', ending: Ending = 'Finished') {
    await this.visit(plainLink(code, language));
    await this.ended(ending);
  }

  async ended(ending: Ending = 'Finished') {
    await expect(this.status).toHaveText(/^(Finished|Failed|Stopped)/);
    const status = await this.status.innerText();
    const errors = await this.root.locator('.error-card').allInnerTexts();
    if (!status.startsWith(ending)) throw new Error([`Expected ${ending}, not ${status}`, ...errors].join('\n'));
  }

  /** Does something that starts a new run, and waits for that run to end. */
  async afterRun(start: () => Promise<unknown>, ending: Ending = 'Finished') {
    const before = await this.status.getAttribute('data-run');
    await start();
    await expect(this.status).not.toHaveAttribute('data-run', before!);
    await this.ended(ending);
  }

  run(ending: Ending = 'Finished') {
    return this.afterRun(() => this.button('Run').click(), ending);
  }

  /** Opens an example or a saved playground by its title. */
  async choose(title: string) {
    await this.root.getByRole('button', { name: /^Examples and playgrounds/ }).click();
    await this.dialog.getByText(title, { exact: true }).last().click();
  }

  /** Runs an example to its end or, if it is a stream that has none, until it has drawn a job. */
  async runExample(title: string, code: string) {
    if (!code.includes('awaitTermination()')) return this.afterRun(() => this.choose(title));
    await this.afterRun(async () => {
      await this.choose(title);
      await expect(this.status).toHaveText(/^Running/);
      await expect(this.output).toContainText(/Time:|Batch:/);
      await expect(this.root.getByRole('button', { name: /^Batch 2\b/ })).toBeAttached();
      await this.button('Stop').click();
    }, 'Stopped');
  }

  async openFile(name: string, content: string | Buffer) {
    await this.root.getByRole('button', { name: /^Examples and playgrounds/ }).click();
    await this.pickFiles('Open a file', { [name]: content });
  }

  async pickFiles(button: string, files: Record<string, string | Buffer>) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.button(button).click()]);
    await chooser.setFiles(
      Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
    );
  }

  async showPanel(title: string) {
    await this.root.getByRole('tab', { name: title }).click();
  }

  async monacoLoaded() {
    await expect(this.editor.locator('.monaco-editor .view-line').first()).toBeVisible();
  }

  /** Replaces the program as pasting would, in either editor. */
  async paste(code: string) {
    await expect(this.editor.locator('textarea').first()).toBeAttached();
    // Monaco may take over at any moment, so the text area is found and used in one step.
    await this.editor.evaluate((editor, text) => {
      const element = editor.querySelector<HTMLTextAreaElement>('textarea[aria-label^="Program"]')!;
      element.focus();
      if (element.closest('.monaco-editor')) {
        const selectAll = { keyCode: 65, code: 'KeyA', bubbles: true };
        const modifier = navigator.userAgent.includes('Macintosh') ? 'metaKey' : 'ctrlKey';
        element.dispatchEvent(new KeyboardEvent('keydown', { ...selectAll, [modifier]: true }));
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', text);
        element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      } else {
        element.select();
        document.execCommand('insertText', false, text);
      }
    }, code);
  }

  /** Exactly what the driver wrote to stdout. */
  async stdout() {
    return (await this.output.locator('.printed[data-stream="stdout"]:not([data-executor])').allTextContents()).join(
      '',
    );
  }
}

/** A vector's `toArray` asks for this. The browser cannot resolve the host, so the tests see what happens offline. */
const NUMPY = /^https:\/\/cdn\.jsdelivr\.net\/pyodide\/[^/]+\/full\/numpy-/;

/** A test also fails if the page throws, or asks for anything else that is not on this machine. */
export const test = base.extend<{ playground: Playground }>({
  async playground({ page, context }, provide) {
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(error.stack || `${error.name}: ${error.message}`));
    context.on('request', (request) => {
      if (NUMPY.test(request.url())) return;
      if (/^https?:\/\/(?!127\.0\.0\.1:|localhost:)/.test(request.url())) problems.push(`Asked for ${request.url()}`);
    });
    await provide(new Playground(page));
    expect(problems).toEqual([]);
  },
});
