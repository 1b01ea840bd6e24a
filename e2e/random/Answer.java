import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.FileOutputStream;
import java.util.*;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.*;

/**
 * Apache Spark's side of the check. It is Java because PySpark takes several times longer over small queries.
 * `answer IN OUT` adds a line to OUT for each question, and `examples OUT` writes those of the functions' help.
 */
public class Answer {
  static final ObjectMapper JSON = new ObjectMapper();
  static final Pattern EXAMPLE = Pattern.compile("^\\s*> (.*?);$", Pattern.MULTILINE | Pattern.DOTALL);
  static final Pattern SETTING = Pattern.compile("SET spark\\.sql\\.(\\S+)=(.*)");
  static final SparkSession spark = SparkSession.builder().getOrCreate();

  static Map<String, Object> answer(String sql) {
    try {
      var frame = spark.sql(sql);
      var fields = List.of(frame.schema().fields());
      var types = fields.stream().map(field -> field.dataType().catalogString()).toList();
      var names = IntStream.range(0, types.size()).mapToObj(at -> "c" + at).toArray(String[]::new);
      var texts = IntStream.range(0, types.size())
          .mapToObj(at -> (types.get(at).equals("binary") ? "hex(c" : "string(c") + at + ")");
      var rows = frame.toDF(names).selectExpr(texts.toArray(String[]::new)).collectAsList().stream()
          .map(row -> IntStream.range(0, names.length).mapToObj(row::get).toList());
      var nullable = fields.stream().map(field -> field.nullable()).toList();
      return Map.of("names", frame.columns(), "types", types, "nullable", nullable, "rows", rows.toList());
    } catch (Throwable error) {
      return Map.of("message", error.toString().strip().lines().limit(2).reduce("", String::concat));
    }
  }

  static void answerAll(JsonNode work, String path) throws Exception {
    for (var statement : work.get("setUp")) spark.sql(statement.asText());
    try (var out = new FileOutputStream(path, true)) {
      for (var question : work.get("questions")) {
        var settings = question.get("settings").properties();
        for (var setting : settings) spark.conf().set("spark.sql." + setting.getKey(), setting.getValue().asText());
        var line = JSON.writeValueAsString(List.of(question, answer(question.get("sql").asText())));
        // After an interrupt every query fails, which must not be kept as its answer.
        if (spark.sparkContext().isStopped()) return;
        out.write((line + "\n").getBytes("UTF-8"));
        for (var setting : settings) spark.conf().unset("spark.sql." + setting.getKey());
      }
    }
  }

  static List<Object> examples() {
    var questions = new ArrayList<Object>();
    for (var function : spark.sql("SHOW FUNCTIONS").collectAsList()) {
      var help = spark.sql("DESCRIBE FUNCTION EXTENDED `" + function.getString(0) + "`").collectAsList();
      var settings = new TreeMap<>(Map.of("session.timeZone", "America/Los_Angeles"));
      for (var example : EXAMPLE.matcher(help.get(help.size() - 1).getString(0)).results().toList()) {
        var setting = SETTING.matcher(example.group(1));
        if (setting.matches()) settings.put(setting.group(1), setting.group(2));
        else questions.add(Map.of("sql", example.group(1), "settings", new TreeMap<>(settings)));
      }
    }
    return questions;
  }

  public static void main(String[] args) throws Exception {
    if (args[0].equals("examples")) JSON.writeValue(new File(args[1]), examples());
    else answerAll(JSON.readTree(new File(args[1])), args[2]);
    System.exit(0);
  }
}
