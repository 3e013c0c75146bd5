package tested;

import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.minio.MinioClient;
import okhttp3.OkHttpClient;
import org.apache.commons.compress.utils.ArchiveUtils;
import org.junit.jupiter.api.Test;

class CrossingTest {
  @Test
  void seesMoreJarsButTheAppsVersions() {
    assertSame(MinioClient.class.getClassLoader(), ArchiveUtils.class.getClassLoader());
    assertSame(Main.class.getClassLoader(), OkHttpClient.class.getClassLoader());
    OkHttpClient own = new OkHttpClient();
    assertThrows(LinkageError.class, () -> Main.builder().httpClient(own));
  }
}
