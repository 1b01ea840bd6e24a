// A Scala playground as a project: it builds with sbt, or with the compiler that comes with Spark.
import { SPARK_VERSION } from '../../../engine/spark-version.ts';
import { makeStandalone } from '../../../scala/standalone.ts';
import { shellLine } from '../../../session/shell-words.ts';
import { allCodeOf } from '../../state/playground/playground.ts';
import type { MakeProject } from './spark-export.ts';

const BUILD_SBT = `name := "app"
scalaVersion := "2.13.17"
libraryDependencies ++= Seq("core", "sql", "streaming", "mllib", "graphx").map(part =>
  "org.apache.spark" %% s"spark-$part" % "${SPARK_VERSION}" % Provided)
`;

export const scalaProject: MakeProject = (playground, unused) => {
  const { code, mainClass } = makeStandalone(allCodeOf(playground));
  const [source, builder, jar] = [
    `src/main/scala/${mainClass.split('.').at(-1)}.scala`,
    unused('build.sh'),
    unused('app.jar'),
  ];
  const script = `#!/bin/sh
# Compiles the program with the Scala compiler among Spark's own jars. "sbt package" makes the same jar, under target.
cd "$(dirname "$0")" || exit
exec spark-class scala.tools.nsc.Main -usejavacp -nowarn -encoding UTF-8 -d ${shellLine([jar, unused(source)])}
`;
  return {
    texts: { [unused(source)]: code, [unused('build.sbt')]: BUILD_SBT, [builder]: script },
    // The long lineage of an iterative algorithm, such as ALS, overflows Java's usual stack.
    flags: ['--driver-java-options', '-Xss16m', '--class', mainClass],
    program: jar,
    build: shellLine(['sh', builder]),
  };
};
