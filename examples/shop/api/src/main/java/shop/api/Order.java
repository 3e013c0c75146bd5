package shop.api;

import java.io.Serializable;

public record Order(String id, String item, int quantity) implements Serializable {}
