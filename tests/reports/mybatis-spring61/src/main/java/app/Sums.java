package app;

import org.apache.ibatis.annotations.*;

@Mapper
public interface Sums {
  @Select("select 40 + 2")
  int answer();
}
