package kt

import kotlin.test.Test
import kotlin.test.assertEquals

class ReportTest {
    @Test
    fun seesEachVersion() {
        assertEquals("Billing{guava-19.0.jar}, Legacy{guava-16.0.1.jar}, MinioClient, 2", report())
    }
}
