// Compiles and runs many programs in one JVM, since starting Spark for each takes far longer than they do.
// For NAME.scala it writes NAME.out, with what the program printed, and NAME.status: ok, failed or uncompiled.
import java.io.{File, FileOutputStream, PrintStream}
import java.net.URLClassLoader
import java.nio.file.{Files, Path}
import scala.tools.nsc.reporters.StoreReporter
import scala.tools.nsc.{Global, Settings}
import scala.util.Try

object RunMany {
  def compile(source: File): Option[File] = {
    val classes = Files.createTempDirectory("classes").toFile
    val settings = new Settings
    settings.usejavacp.value = true
    settings.outdir.value = classes.getPath
    val reporter = new StoreReporter(settings)
    val compiler = new Global(settings, reporter)
    new compiler.Run().compile(List(source.getPath))
    for (info <- reporter.infos if info.severity == reporter.ERROR) System.err.println(s"${info.pos}: ${info.msg}")
    Option.unless(reporter.hasErrors)(classes)
  }

  def run(classes: File, out: PrintStream): Boolean = {
    val loader = new URLClassLoader(Array(classes.toURI.toURL), getClass.getClassLoader)
    Thread.currentThread.setContextClassLoader(loader)
    val files = Files.walk(classes.toPath).toArray.map(path => classes.toPath.relativize(path.asInstanceOf[Path]).toString)
    val names = files.filter(name => name.endsWith(".class") && !name.contains("$")).map(_.dropRight(6).replace('/', '.'))
    val mains = names.flatMap(name => Try(loader.loadClass(name).getMethod("main", classOf[Array[String]])).toOption)
    System.setOut(out)
    try Console.withOut(out) { mains.head.invoke(null, Array.empty[String]); true }
    catch { case error: Throwable => System.err.println(Option(error.getCause).getOrElse(error)); false }
    finally Try(org.apache.spark.SparkContext.getOrCreate().stop())
  }

  def main(paths: Array[String]): Unit = {
    for (path <- paths) {
      val name = path.stripSuffix(".scala")
      System.err.println(s"== $path")
      val out = new PrintStream(new FileOutputStream(s"$name.out"), true, "UTF-8")
      val status = compile(new File(path)).fold("uncompiled")(classes => if (run(classes, out)) "ok" else "failed")
      Files.writeString(Path.of(s"$name.status"), status)
    }
    sys.exit(0)
  }
}
