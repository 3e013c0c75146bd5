package app;

import static app.Support.end;
import static app.Support.own;
import static app.Support.say;
import static app.Support.start;

import com.google.protobuf.ByteString;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.CelValidationResult;
import dev.cel.common.types.ListType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntime.CelFunctionBinding;
import dev.cel.runtime.CelRuntimeFactory;
import java.util.List;
import java.util.Map;

/** The app's Protobuf is too old for CEL, whose API also returns Guava's collections. */
public class Main {

  public static void main(String[] args) throws Exception {
    start();
    var overload = CelOverloadDecl.newGlobalOverload("postage_int", SimpleType.INT, SimpleType.INT);
    CelCompiler compiler =
        CelCompilerFactory.standardCelCompilerBuilder()
            .addVar("weights", ListType.create(SimpleType.INT))
            .addVar("zip", SimpleType.STRING)
            .addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration("postage", overload))
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .build();
    var postage = CelFunctionBinding.from("postage_int", Long.class, kilos -> 3 + 2 * kilos);
    CelRuntime runtime =
        CelRuntimeFactory.standardCelRuntimeBuilder().addFunctionBindings(postage).build();

    Map<String, Object> parcel = Map.of("weights", List.of(1L, 4L, 9L), "zip", "10115");
    String[][] rules = {
      {"postage", "weights.filter(w, w > 1).map(w, postage(w))"},
      {"zip is valid", "zip.matches('^[0-9]{5}$')"},
      {"due day", "(timestamp('2024-02-27T08:00:00Z') + duration('48h')).getDate()"},
    };
    for (String[] rule : rules) {
      say(rule[0], runtime.createProgram(compiler.compile(rule[1]).getAst()).eval(parcel));
    }
    CelValidationResult mistyped = compiler.compile("postage(zip)");
    say("mistyped", mistyped.getErrors().get(0).getMessage());
    say("own protobuf", ByteString.copyFromUtf8("parcel").substring(3).toStringUtf8());
    own(ByteString.class);
    end();
  }
}
