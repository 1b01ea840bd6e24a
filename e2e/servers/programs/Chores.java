import java.util.*;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/** What only Kafka's own client can do. Usage: Chores.java BROKER transactions|trim TOPIC */
public class Chores {
  public static void main(String[] args) throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", args[0], "transactional.id", "chores");
    if (args[1].equals("trim")) {
      try (var admin = Admin.create(settings)) {
        admin.deleteRecords(Map.of(new TopicPartition(args[2], 0), RecordsToDelete.beforeOffset(3))).all().get();
      }
      return;
    }
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      producer.initTransactions();
      for (String value : List.of("kept1", "aborted1", "kept2", "aborted2", "kept3")) {
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(args[2], 0, null, value)).get();
        if (value.startsWith("kept")) producer.commitTransaction();
        else producer.abortTransaction();
      }
    }
  }
}
