package two;

public final class Packer {
  public static String report() {
    return com.github.luben.zstd.util.ZstdVersion.VERSION
        + " "
        + (com.github.luben.zstd.Zstd.compress(new byte[999]).length < 99);
  }
}
