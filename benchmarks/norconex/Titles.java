import static java.nio.charset.StandardCharsets.UTF_8;

import com.norconex.commons.lang.io.CachedStreamFactory;
import com.norconex.importer.doc.Doc;
import com.norconex.importer.handler.HandlerDoc;
import com.norconex.importer.handler.tagger.impl.TitleGeneratorTagger;
import com.norconex.importer.parser.ParseState;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Objects;

/** Titles the NUL-separated texts of a file five times, and writes the best time and the titles. */
public class Titles {
    public static void main(String[] arguments) throws Exception {
        String[] texts = Files.readString(Path.of(arguments[0])).split("\0", -1);
        var tagger = new TitleGeneratorTagger();
        var streams = new CachedStreamFactory();
        var results = new ArrayList<String>();
        long best = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
            results.clear();
            long began = System.nanoTime();
            for (String text : texts) {
                var doc = new Doc("text", streams.newInputStream(""));
                var content = new ByteArrayInputStream(text.getBytes(UTF_8));
                tagger.tagDocument(new HandlerDoc(doc), content, ParseState.POST);
                results.add(Objects.toString(doc.getMetadata().getString("document.generatedTitle"), ""));
            }
            best = Math.min(best, System.nanoTime() - began);
        }
        results.add(0, Double.toString(best / 1e9));
        Files.writeString(Path.of(arguments[1]), String.join("\0", results));
    }
}
