export const HELP = `Usage:
  shuffleboard [serve] [--port N]             Serve the playground on this computer.
  shuffleboard submit [flags] PROGRAM [args]  Run a program or a notebook, as spark-submit does.
  shuffleboard shell [--lang NAME] [flags]    Type python, scala or typescript (the default) at a prompt.
  shuffleboard open LOG [--port N]            Draw a Spark event log or a trace in the browser.
  shuffleboard --help | --version

Flags of submit and shell:
  --master local[N]       Run here, on N executors. local[N,F] gives each task F attempts.
  --master URL            Hand a Python program or a jar to your spark-submit: spark://..., yarn or k8s://...
  --class NAME            The main class of a jar, which goes to your spark-submit on any master.
  --name NAME             Name the application.
  --conf KEY=VALUE        Set a Spark property. Repeat it for more.
  --properties-file FILE  Read properties from FILE instead of spark-defaults.conf.
  --py-files A,B          Make .py and .zip files importable, on the driver and in tasks.
  --files A,B             Make files available through SparkFiles.get.
  --driver-memory SIZE    Size each executor's memory, such as 4g. The cache gets 60% of it.
  --output FILE           Write the notebook that was submitted to FILE, with its outputs.
  --trace FILE            Save the run, records included, for shuffleboard open.
  --verbose               Print the settings in force.
The other common flags of spark-submit are accepted too.

Like spark-submit, submit and shell run code with your own rights. Only the page has a sandbox.`;
