// Makes the pictures of docs/teaching.md, by using the page as a teacher and a student do.
//   npm run build && node docs/images/teaching.mjs
import { mark, openSample, zipOfClass } from '../../bench/sample-class.mjs';
import { withSite } from '../../bench/site.mjs';

const TRY = 'ones = sales.map(lambda s: (s[1], 1))\nunits = ones.groupByKey().mapValues(sum)\nprint(units.collect())';

await withSite(async (browser, site) => {
  const newPage = async () => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
    page.setDefaultTimeout(300_000);
    return page;
  };
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  async function picture(page, name) {
    await page.waitForTimeout(1500);
    await page.screenshot({ path: `docs/images/teaching-${name}.png` });
  }

  const teacher = await newPage();
  await teacher.goto(`${site}#lesson=reduce-or-group`);
  await button(teacher, 'Next: predict').click();
  await teacher.getByRole('button', { name: /^4: one for each/ }).click();
  await teacher.getByRole('status', { name: 'Run status' }).getByText('Finished').waitFor();
  await picture(teacher, 'lesson');

  await openSample(teacher, site);
  await teacher.locator('.draft-preview math').waitFor();
  await picture(teacher, 'write');
  await button(teacher, '2. Give out').click();
  const link = await teacher.getByRole('textbox', { name: 'Link' }).inputValue();
  await picture(teacher, 'give-out');

  const student = await newPage();
  await student.goto(link);
  await button(student, 'Next: exercise').click();
  await student.locator('.monaco-editor .view-line', { hasText: /^units/ }).click();
  for (const key of ['Home', 'Shift+ArrowDown', 'Shift+End']) await student.keyboard.press(key);
  await student.keyboard.insertText(TRY);
  await button(student, 'Run').click();
  await button(student, 'Exercise 2: Units sold').click();
  await student.getByText('a job used groupByKey').waitFor();
  await picture(student, 'student');
  await student.close();

  await mark(teacher, zipOfClass(14));
  await picture(teacher, 'marks');
  await teacher.getByTitle('Show the run of student-003, exercise 2').click();
  await picture(teacher, 'run');
});
