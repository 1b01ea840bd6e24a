import { mayBeLog } from '../../../logs/signatures.ts';
import { showFailure } from '../../frame/notices/notice-store.ts';
import { openPlayground, withItsLesson } from './open-playground.ts';
import { isLessonFile, isProgramFile, readProgramFile } from './program-file.ts';

export async function openFile(file: File): Promise<void> {
  try {
    if (await isLessonFile(file))
      return await (await import('../../program/lessons/open-lesson.ts')).openLessonFile(file);
    if (!(await isProgramFile(file)) && (await mayBeLog(file))) {
      return await (await import('../../program/logs/open-log.ts')).openLogFiles(new Map([[`/${file.name}`, file]]));
    }
    const { playground, origin } = await withItsLesson(await readProgramFile(file), null);
    openPlayground(playground, { save: true, origin });
  } catch (error) {
    showFailure('playground', error);
  }
}
