package shop.api;

import java.io.Serializable;

public record Reservation(String branch, int left) implements Serializable {}
