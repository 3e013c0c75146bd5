package app;

import static app.Support.end;
import static app.Support.resource;
import static app.Support.say;
import static app.Support.start;

import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.lib.ExtensionFunctionCall;
import net.sf.saxon.lib.ExtensionFunctionDefinition;
import net.sf.saxon.lib.FeatureKeys;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.value.SequenceType;
import net.sf.saxon.value.StringValue;

/** The JDK's own factory finds it as a service, and its config file names the app's function. */
public class Main {
  public static class Owner extends ExtensionFunctionDefinition {
    @Override
    public StructuredQName getFunctionQName() {
      return new StructuredQName("shop", "urn:shop", "owner");
    }

    @Override
    public SequenceType[] getArgumentTypes() {
      return new SequenceType[0];
    }

    @Override
    public SequenceType getResultType(SequenceType[] arguments) {
      return SequenceType.SINGLE_STRING;
    }

    @Override
    public ExtensionFunctionCall makeCallExpression() {
      return new ExtensionFunctionCall() {
        @Override
        public Sequence call(XPathContext context, Sequence[] arguments) {
          return new StringValue("ann");
        }
      };
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    TransformerFactory factory = TransformerFactory.newInstance();
    Files.copy(resource("saxon.xml"), Path.of("saxon.xml"));
    factory.setAttribute(FeatureKeys.CONFIGURATION_FILE, "saxon.xml");
    StringWriter out = new StringWriter();
    factory
        .newTransformer(new StreamSource(resource("order.xsl")))
        .transform(new StreamSource(new StringReader("<item>tea</item>")), new StreamResult(out));
    say("result", out);
    end();
  }
}
