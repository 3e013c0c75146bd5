package app;

import jakarta.persistence.*;

@Entity
public class Reading {
  @Id @GeneratedValue Long id;
  int degrees;

  protected Reading() {}

  Reading(int degrees) {
    this.degrees = degrees;
  }
}
