import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.norconex.commons.lang.config.ConfigurationLoader;
import com.norconex.commons.lang.file.ContentType;
import com.norconex.commons.lang.map.Properties;
import com.norconex.importer.Importer;
import com.norconex.importer.ImporterConfig;
import com.norconex.importer.ImporterRequest;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;

/** Runs each configuration that a JSON file lists on its documents, and writes the outcomes. */
public class Pipelines {
    public static void main(String[] arguments) throws Exception {
        var json = new ObjectMapper();
        var results = new ArrayList<Object>();
        for (JsonNode job : json.readTree(Path.of(arguments[0]).toFile())) {
            var outcomes = new ArrayList<Object>();
            for (JsonNode document : job.get("documents")) {
                try {
                    outcomes.add(outcome(importer(job), document));
                } catch (RuntimeException error) {
                    outcomes.add(Map.of("error", error + ", " + error.getCause()));
                }
            }
            results.add(outcomes);
        }
        json.writeValue(Path.of(arguments[1]).toFile(), results);
    }

    private static JsonNode loadedJob;
    private static Importer loaded;

    private static Importer importer(JsonNode job) {
        if (job != loadedJob) {
            var config = new ImporterConfig();
            new ConfigurationLoader().loadFromXML(Path.of(job.get("path").asText()), config);
            if (!job.get("parses").asBoolean()) {
                config.setParserFactory((reference, type) -> null);
            }
            loaded = new Importer(config);
            loadedJob = job;
        }
        return loaded;
    }

    private static Object outcome(Importer importer, JsonNode document) throws Exception {
        var metadata = new Properties();
        document.get("metadata").fields().forEachRemaining(
            field -> field.getValue().forEach(value -> metadata.add(field.getKey(), value.asText())));
        var content = new ByteArrayInputStream(document.get("content").asText().getBytes(UTF_8));
        var response = importer.importDocument(new ImporterRequest(content)
            .setReference(document.get("reference").asText())
            .setContentType(ContentType.valueOf(document.get("type").asText()))
            .setContentEncoding("UTF-8")
            .setMetadata(metadata));
        var status = response.getImporterStatus();
        if (status.isRejected()) {
            return Map.of("rejected", true);
        }
        if (status.isError()) {
            return Map.of("error", String.valueOf(status.getException()));
        }
        var result = response.getDocument();
        var text = new String(result.getInputStream().readAllBytes(), UTF_8);
        return Map.of("metadata", result.getMetadata(), "content", text);
    }
}
