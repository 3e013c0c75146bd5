package app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import billing.Billing;
import io.pandora.launcher.PandoraBootstrap;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.core.io.ClassPathResource;
import org.springframework.test.context.bean.override.mockito.MockitoBean;

@SpringBootTest(useMainMethod = SpringBootTest.UseMainMethod.ALWAYS)
class IsolationTest {
  @Autowired Report report;
  @MockitoBean Billing mocked;

  @Test
  void seesWhatThePackagedAppSees() throws IOException {
    String expected = new ClassPathResource("report.txt").getContentAsString(UTF_8);
    assertEquals(expected.strip(), report.text());
  }

  @Test
  void mocksAnExportedClass() {
    when(mocked.describe()).thenReturn("mocked");
    assertEquals("mocked", mocked.describe());
  }

  @Test
  void mocksAnExportedInterface() {
    Header header = mock(Header.class);
    when(header.key()).thenReturn("mocked");
    assertSame(header, new RecordHeaders().add(header).lastHeader("mocked"));
  }

  @ParameterizedTest
  @ValueSource(classes = {Main.class, IsolationTest.class})
  void otherThreadsHaveTheAppsLoader(Class<?> type) {
    PandoraBootstrap.markStartupAndWait();
    // With two cores, supplyAsync would start a thread, and joining a task might run it here.
    CompletableFuture<ClassLoader> seen = new CompletableFuture<>();
    ForkJoinPool.commonPool()
        .execute(() -> seen.complete(Thread.currentThread().getContextClassLoader()));
    assertSame(type.getClassLoader(), seen.join());
  }
}
