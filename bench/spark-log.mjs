// Writes a Spark event log of any size, from the lines of a recorded one.
import { appendFileSync, readFileSync } from 'node:fs';
import { decompress } from 'fzstd';

const CLUSTER = { executors: 16, cores: 4 };

const recorded = Buffer.from(decompress(readFileSync('src/logs/fixtures/tour-4.1.zstd')))
  .toString()
  .trimEnd()
  .split('\n');
/** A fresh copy of the first such event that Spark wrote, so that lines have their real size. */
const like = (name, stage = 0) =>
  JSON.parse(
    recorded.find(
      (line) =>
        line.includes(`"SparkListener${name}"`) && !line.includes(`"Stage ID":${1 - stage},"Stage Attempt ID":0,"Task`),
    ),
  );

function* taskEvents(template, stage, count, clock) {
  const [start, end] = [like('TaskStart'), like('TaskEnd', template)];
  const slots = CLUSTER.executors * CLUSTER.cores;
  for (let wave = 0; wave < count; wave += slots) {
    const launched = clock.now;
    for (const event of [start, end]) {
      for (let index = wave; index < Math.min(count, wave + slots); index++) {
        const place = { 'Task ID': clock.tasks + index, Index: index, 'Partition ID': index, 'Launch Time': launched };
        Object.assign(event['Task Info'], place, { 'Executor ID': String(index % CLUSTER.executors) });
        if (event === end) end['Task Info']['Finish Time'] = clock.now += 5;
        for (const metric of event['Task Info'].Accumulables)
          metric.Value += metric.Update = Math.round(Math.random() * 1e6);
        yield Object.assign(event, { 'Stage ID': stage });
      }
    }
  }
  clock.tasks += count;
}

/** Each job is the recorded word count's two stages, on RDDs of its own. */
function* logEvents(jobs, allTasks) {
  const tasks = allTasks / jobs / 2;
  const clock = { now: like('ApplicationStart').Timestamp, tasks: 0 };
  yield* ['LogStart', 'EnvironmentUpdate', 'ApplicationStart'].map((name) => like(name));
  for (let job = 0; job < jobs; job++) {
    const start = { ...like('JobStart'), 'Job ID': job, 'Submission Time': clock.now };
    const renumber = (info, key, step) => ({
      [key]: info[key] + step,
      'Parent IDs': info['Parent IDs'].map((id) => id + step),
    });
    for (const stage of start['Stage Infos']) {
      Object.assign(stage, renumber(stage, 'Stage ID', 2 * job), { 'Number of Tasks': tasks });
      for (const rdd of stage['RDD Info']) {
        Object.assign(rdd, renumber(rdd, 'RDD ID', 7 * job), { 'Number of Partitions': tasks });
        rdd.Scope = rdd.Scope?.replace('"id":"', `$&${job}.`);
      }
    }
    yield start;
    for (const stage of start['Stage Infos']) {
      yield { Event: 'SparkListenerStageSubmitted', 'Stage Info': stage };
      yield* taskEvents(stage['Stage ID'] % 2, stage['Stage ID'], tasks, clock);
      yield { Event: 'SparkListenerStageCompleted', 'Stage Info': stage };
    }
    yield { ...like('JobEnd'), 'Job ID': job, 'Completion Time': clock.now };
  }
  yield { ...like('ApplicationEnd'), Timestamp: clock.now };
}

export function writeLog(path, jobs, allTasks) {
  const lines = [];
  const flush = () => appendFileSync(path, lines.splice(0).join(''));
  for (const event of logEvents(jobs, allTasks)) if (lines.push(`${JSON.stringify(event)}\n`) === 1000) flush();
  flush();
}
