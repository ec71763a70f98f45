import com.norconex.commons.lang.io.CachedStreamFactory;
import com.norconex.importer.doc.Doc;
import com.norconex.importer.handler.HandlerDoc;
import com.norconex.importer.handler.tagger.impl.DOMTagger;
import com.norconex.importer.parser.ParseState;
import java.io.ByteArrayInputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;

/**
 * Runs DOMTagger on the UTF-8 pages of a folder, and writes its best CPU time and then each page's
 * values for each selector. The time is of this thread alone, without the collector and compiler.
 * The arguments are the folder, the output file, and pairs of a selector and what to extract.
 */
public class Selectors {
    static final int ROUNDS = 5;

    public static void main(String[] arguments) throws Exception {
        var pages = new ArrayList<byte[]>();
        try (var paths = Files.list(Path.of(arguments[0]))) {
            for (Path path : paths.sorted().toList()) {
                pages.add(Files.readAllBytes(path));
            }
        }
        var tagger = new DOMTagger();
        tagger.setSourceCharset("UTF-8");
        var fields = new ArrayList<String>();
        for (int at = 2; at < arguments.length; at += 2) {
            fields.add("field" + at);
            tagger.addDOMExtractDetails(
                new DOMTagger.DOMExtractDetails(arguments[at], "field" + at, null, arguments[at + 1]));
        }
        var streams = new CachedStreamFactory();
        var clock = ManagementFactory.getThreadMXBean();
        var results = new ArrayList<String>();
        long best = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            results.clear();
            long began = clock.getCurrentThreadCpuTime();
            for (byte[] page : pages) {
                var doc = new Doc("page.html", streams.newInputStream(""));
                doc.getMetadata().set("document.contentType", "text/html");
                tagger.tagDocument(new HandlerDoc(doc), new ByteArrayInputStream(page), ParseState.PRE);
                for (String field : fields) {
                    results.add(String.join("\1", doc.getMetadata().getStrings(field)));
                }
            }
            best = Math.min(best, clock.getCurrentThreadCpuTime() - began);
        }
        results.add(0, Double.toString(best / 1e9));
        Files.writeString(Path.of(arguments[1]), String.join("\0", results));
    }
}
