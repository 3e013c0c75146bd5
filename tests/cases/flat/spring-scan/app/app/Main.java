package app;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.SpringFactoriesLoader;
import org.springframework.stereotype.Component;
import org.springframework.util.StreamUtils;

@Component
public class Main {
  public static void main(String[] args) throws IOException {
    try (AnnotationConfigApplicationContext context =
        new AnnotationConfigApplicationContext("app")) {
      System.out.println(
          "beans: " + new TreeSet<>(context.getBeansWithAnnotation(Component.class).keySet()));
      for (String pattern :
          Arrays.asList(
              "classpath*:sql/**/*",
              "classpath*:app/vendor/**/*.txt",
              "classpath*:root*.sql",
              "classpath*:**/secret.txt",
              "classpath*:**/a.sql")) {
        System.out.println(
            pattern
                + ": "
                + Stream.of(context.getResources(pattern))
                    .map(Resource::getFilename)
                    .filter(name -> name.contains("."))
                    .sorted()
                    .collect(Collectors.toList()));
      }
      System.out.println(
          "factories: " + SpringFactoriesLoader.loadFactoryNames(Serializable.class, null));
      InputStream imports =
          context
              .getResource("classpath:META-INF/spring/x.AutoConfiguration.imports")
              .getInputStream();
      System.out.print("imports: " + StreamUtils.copyToString(imports, StandardCharsets.UTF_8));
    }
  }
}
