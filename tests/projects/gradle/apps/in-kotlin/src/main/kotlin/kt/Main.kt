package kt

import billing.Billing
import io.minio.MinioClient
import okhttp3.HttpUrl
import reports.Reports

fun main() = println(report())

fun report(): String {
    val client = MinioClient.builder().endpoint("http://127.0.0.1:1").build()
    // Against OkHttp 4, which MinIO asks for, Kotlin refuses to compile these calls.
    val port = HttpUrl.get("http://127.0.0.1:2").port()
    return listOf(Billing().describe(), Reports.describe(), client.javaClass.simpleName, port).joinToString()
}
