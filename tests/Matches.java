import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Scanner;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Reads lines of a pattern and a text, both in hex, and prints the matches in code points. */
public class Matches {
    static String decode(String hex) {
        return new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
    }

    public static void main(String[] arguments) {
        var out = new StringBuilder();
        for (var in = new Scanner(System.in); in.hasNext(); out.append("\n")) {
            String pattern = decode(in.next()), text = decode(in.next());
            try {
                var matcher = Pattern.compile(pattern, Pattern.DOTALL).matcher(text);
                while (matcher.find()) {
                    out.append(text.codePointCount(0, matcher.start())).append(",");
                    out.append(text.codePointCount(0, matcher.end())).append(" ");
                }
            } catch (PatternSyntaxException error) {
                out.append("invalid");
            }
        }
        System.out.print(out);
    }
}
