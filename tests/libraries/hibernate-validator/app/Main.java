package app;

import static app.Support.end;
import static app.Support.say;
import static app.Support.start;

import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.NotNull;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.Locale;

/**
 * The app's constraint, its message bundle, a translation of the library's bundle, and an EL
 * provider.
 */
public class Main {
  @Retention(RetentionPolicy.RUNTIME)
  @Constraint(validatedBy = InStock.class)
  public @interface Stocked {
    String message() default "{shop.stocked}";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};
  }

  public static class InStock implements ConstraintValidator<Stocked, String> {
    @Override
    public boolean isValid(String item, ConstraintValidatorContext context) {
      return item.equals("tea");
    }
  }

  public static class Line {
    @Stocked String item = "jam";

    @DecimalMin(value = "1", inclusive = false)
    int count;

    @NotNull String owner;
  }

  public static void main(String[] args) throws Exception {
    start();
    for (String language : List.of("en", "fi")) {
      Locale.setDefault(Locale.forLanguageTag(language));
      Validator validator = Validation.buildDefaultValidatorFactory().getValidator();
      say(
          language,
          validator.validate(new Line()).stream()
              .map(it -> it.getPropertyPath() + " " + it.getMessage())
              .sorted()
              .toList());
    }
    end("org.hibernate.validator");
  }
}
