package boot;

import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** Only the starter's auto-configuration makes a bean of this. */
@Mapper
public interface Sums {
  @Select("select sum(x) from system_range(1, #{last})")
  long upTo(int last);
}
