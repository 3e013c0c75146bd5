package odd;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.time.Duration;
import java.util.List;
import kotlin.Unit;
import kotlin.jvm.functions.Function0;
import org.junit.jupiter.api.AssertionsKt;
import org.junit.jupiter.api.Test;
import org.opentest4j.MultipleFailuresError;

/** The calls that Kotlin's compiler emits for JUnit's assertions. */
class KotlinTest {
  @Test
  void assertAllReportsAFailure() {
    Function0<Unit> failing =
        () -> {
          throw new AssertionError();
        };
    assertThrows(MultipleFailuresError.class, () -> AssertionsKt.assertAll(List.of(failing)));
  }

  @Test
  void assertTimeoutGivesTheResult() {
    assertEquals("result", AssertionsKt.assertTimeout(Duration.ofMinutes(5), () -> "result"));
  }
}
