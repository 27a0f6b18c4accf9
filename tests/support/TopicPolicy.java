import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.server.policy.AlterConfigPolicy;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Refuses topic settings as a managed cluster does. topic_policy.py writes the rules, and says what they mean. */
public class TopicPolicy implements CreateTopicPolicy, AlterConfigPolicy {
    private Path file;

    @Override
    public void configure(Map<String, ?> broker) {
        file = Path.of((String) broker.get("topic.policy.rules"));
    }

    @Override
    public void validate(CreateTopicPolicy.RequestMetadata request) {
        if (request.topic().startsWith("__")) { // Kafka's own
            return;
        }
        Properties rules = rules();
        checkRange(rules, "partitions", request.numPartitions().toString());
        check(rules, request.configs());
    }

    @Override
    public void validate(AlterConfigPolicy.RequestMetadata request) {
        // Kafka asks this policy about a new topic too, and its request does not say which it is.
        if (StackWalker.getInstance().walk(calls -> calls.anyMatch(it -> it.getMethodName().equals("createTopics")))) {
            return;
        }
        Properties rules = rules();
        for (String name : request.configs().keySet()) {
            if (lists(rules, "only_at_creation", name)) {
                throw refusal(rules, "Cannot alter " + name);
            }
        }
        check(rules, request.configs());
    }

    @Override
    public void close() {}

    private static void check(Properties rules, Map<String, String> configs) {
        new TreeMap<>(configs).forEach((name, value) -> {
            if (lists(rules, "refused", name) || rules.containsKey("allowed") && !lists(rules, "allowed", name)) {
                throw refusal(rules, "Cannot set " + name);
            }
            checkRange(rules, name, value);
        });
    }

    private static void checkRange(Properties rules, String name, String value) {
        String least = rules.getProperty("least." + name), most = rules.getProperty("most." + name);
        if (least != null && Long.parseLong(value) < Long.parseLong(least)
                || most != null && Long.parseLong(value) > Long.parseLong(most)) {
            throw refusal(rules, value + " is out of range");
        }
    }

    private static boolean lists(Properties rules, String rule, String name) {
        return List.of(rules.getProperty(rule, "").split(" ")).contains(name);
    }

    private static ApiException refusal(Properties rules, String words) {
        return Errors.valueOf(rules.getProperty("error")).exception(rules.getProperty("words", words));
    }

    private Properties rules() {
        try (Reader reader = Files.newBufferedReader(file)) {
            Properties rules = new Properties();
            rules.load(reader);
            return rules;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
