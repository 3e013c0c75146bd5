package one;

public final class Packer {
  public static String report() throws NoSuchFieldException {
    java.nio.Buffer.class.getDeclaredField("address").setAccessible(true);
    return com.github.luben.zstd.util.ZstdVersion.VERSION
        + " "
        + (com.github.luben.zstd.Zstd.compress(new byte[999]).length < 99);
  }
}
