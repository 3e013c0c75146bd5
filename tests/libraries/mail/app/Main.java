package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import jakarta.activation.FileTypeMap;
import jakarta.mail.Address;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.URLName;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Content handlers come from mailcap files, and the app adds a transport in a provider file. */
public class Main {
  public static class Outbox extends Transport {
    public Outbox(Session session, URLName url) {
      super(session, url);
    }

    @Override
    protected boolean protocolConnect(String host, int port, String user, String password) {
      return true;
    }

    @Override
    public void sendMessage(Message message, Address[] recipients) throws MessagingException {
      try {
        ByteArrayOutputStream wire = new ByteArrayOutputStream();
        message.writeTo(wire);
        Multipart parts =
            (Multipart)
                new MimeMessage(session, new ByteArrayInputStream(wire.toByteArray())).getContent();
        say("sent", recipients[0] + " " + parts.getBodyPart(0).getContent());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  public static void main(String[] args) throws Exception {
    start();
    Session session = Session.getInstance(new Properties());
    MimeBodyPart page = new MimeBodyPart();
    page.setContent("<p>tea</p>", "text/html");
    MimeMessage message = new MimeMessage(session);
    message.setContent(new MimeMultipart(page));
    message.saveChanges();
    session.getTransport("outbox").sendMessage(message, InternetAddress.parse("ann@example.com"));
    say("smtp", session.getTransport("smtp").getClass().getSimpleName());
    say("type", FileTypeMap.getDefaultFileTypeMap().getContentType("a.order"));
    end();
  }
}
