import java.util.Properties
import org.apache.spark.sql.{SaveMode, SparkSession}

object Students {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder.getOrCreate()
    import spark.implicits._
    val login = new Properties()
    login.put("user", args(1))
    login.setProperty("password", args(2))
    login.put("driver", "com.mysql.jdbc.Driver")
    Seq((3, "Lin", 26), (4, "Omar", 27)).toDF("id", "name", "age").write.mode(SaveMode.Overwrite).jdbc(args(0), "course.student", login)

    val options = Map("url" -> args(0), "dbtable" -> "student", "user" -> args(1), "password" -> args(2))
    println(spark.read.format("jdbc").options(options).load().orderBy("id").collect().toList)
    val ranged = spark.read.jdbc(args(0), "student", "id", 0L, 8L, 2, login)
    println(s"${ranged.rdd.getNumPartitions} ${spark.read.jdbc(args(0), "student", Array("age > 26"), login).count()}")
  }
}
