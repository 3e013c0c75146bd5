package io.pandora.maven;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.InputLocation;
import org.apache.maven.model.ModelBase;
import org.apache.maven.model.Profile;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactDescriptorException;

/** Where a module's POM, its parents and its BOMs set each library's version. */
final class VersionSources {
  private static final Pattern PROPERTY = Pattern.compile("\\$\\{([^}]+)}");

  /** Of properties that name each other. */
  private static final int LONGEST_CHAIN = 10;

  /** A POM as it is written, or one of its active profiles. */
  private static final class Section {
    MavenProject owner;
    ModelBase model;

    boolean isUsers() {
      return owner.getFile() != null;
    }

    JsonObject place(String kind) {
      JsonObject place = new JsonObject();
      place.addProperty("kind", kind);
      place.addProperty("file", ProjectFacts.pomOf(owner).getPath());
      place.addProperty("profile", model instanceof Profile ? ((Profile) model).getId() : null);
      return place;
    }
  }

  /** A dependency as it is written. */
  private static final class Entry {
    Section section;
    Dependency written;
    boolean isManaged;
    String key;

    boolean isImport() {
      return isManaged && "import".equals(written.getScope());
    }

    /** Null in a parent from a repository. */
    JsonObject place() {
      if (!section.isUsers()) {
        return null;
      }
      JsonObject place = section.place("dependency");
      place.addProperty("managed", isManaged);
      place.addProperty("group", written.getGroupId());
      place.addProperty("artifact", written.getArtifactId());
      return place;
    }
  }

  private final MavenProject project;
  private final MavenSession session;
  private final Boms boms;

  /** Both in the order in which they override each other. */
  private final List<Section> sections = new ArrayList<>();

  private final List<Entry> entries = new ArrayList<>();

  VersionSources(MavenProject project, MavenSession session, Boms boms) {
    this.project = project;
    this.session = session;
    this.boms = boms;
    for (MavenProject each = project; each != null; each = each.getParent()) {
      for (Profile profile : each.getOriginalModel().getProfiles()) {
        if (each.getActiveProfiles().stream().anyMatch(it -> it.getId().equals(profile.getId()))) {
          add(each, profile);
        }
      }
      add(each, each.getOriginalModel());
    }
  }

  private void add(MavenProject owner, ModelBase model) {
    Section section = new Section();
    section.owner = owner;
    section.model = model;
    sections.add(section);
    model.getDependencies().forEach(it -> add(section, it, /* isManaged= */ false));
    if (model.getDependencyManagement() != null) {
      for (Dependency each : model.getDependencyManagement().getDependencies()) {
        add(section, each, /* isManaged= */ true);
      }
    }
  }

  private void add(Section section, Dependency written, boolean isManaged) {
    Entry entry = new Entry();
    entry.section = section;
    entry.written = written;
    entry.isManaged = isManaged;
    entry.key = evaluate(written.getGroupId() + ":" + written.getArtifactId());
    entries.add(entry);
  }

  /**
   * Of these libraries. One that this module says nothing of may be another module's dependency.
   */
  JsonObject describe(List<String> libraries) throws ArtifactDescriptorException {
    JsonObject found = new JsonObject();
    for (String key : libraries) {
      found.add(key, sourceOf(key));
    }
    for (MavenProject module : session.getAllProjects()) {
      String name = module.getGroupId() + ":" + module.getArtifactId();
      if (!libraries.contains(name)) {
        continue;
      }
      VersionSources theirs = new VersionSources(module, session, boms);
      for (Entry each : theirs.entries) {
        if (!each.isManaged && found.has(each.key) && found.getAsJsonObject(each.key).size() == 0) {
          found.add(each.key, theirs.sourceOf(each.key));
          found.getAsJsonObject(each.key).addProperty("module", name);
        }
      }
    }
    JsonObject sources = new JsonObject();
    sources.add("libraries", found);
    return sources;
  }

  private JsonObject sourceOf(String key) throws ArtifactDescriptorException {
    Entry declared = first(it -> !it.isManaged && it.key.equals(key));
    JsonObject source =
        declared != null && declared.written.getVersion() != null
            ? setBy(declared)
            : managementOf(key);
    if (declared != null) {
      source.add("declaration", declared.place());
    }
    return source;
  }

  private JsonObject managementOf(String key) throws ArtifactDescriptorException {
    Entry managed =
        first(it -> it.isManaged && it.key.equals(key) && it.written.getVersion() != null);
    if (managed != null) {
      return setBy(managed);
    }
    Dependency effective = effectiveManagementOf(key);
    Entry importing = effective == null ? null : importOf(key);
    if (importing == null) {
      return new JsonObject();
    }
    Artifact bom = bomOf(importing);
    MavenProject module = GraphFacts.moduleOf(bom, session.getAllProjects());
    if (module != null) {
      return new VersionSources(module, session, boms).managementOf(key);
    }
    JsonObject source = setBy(importing);
    source.addProperty("bom", Coordinates.of(bom, bom.getVersion()));
    if (importing.section.isUsers()) {
      source.addProperty("chooser", bom.getArtifactId() + " " + bom.getVersion());
    }
    InputLocation place = effective.getLocation("version");
    String inner = place == null || place.getSource() == null ? "" : place.getSource().getModelId();
    if (inner.matches("[\\w.-]+:[\\w.-]+:[\\w.-]+") && !inner.startsWith(importing.key + ":")) {
      source.addProperty("inner-bom", inner.replaceFirst(":(?=[^:]+$)", ":pom:"));
    }
    return source;
  }

  private Dependency effectiveManagementOf(String key) {
    if (project.getDependencyManagement() == null) {
      return null;
    }
    return project.getDependencyManagement().getDependencies().stream()
        .filter(it -> key.equals(it.getGroupId() + ":" + it.getArtifactId()))
        .findFirst()
        .orElse(null);
  }

  /** The first import that manages it wins, unless the POM or a parent has an entry of its own. */
  private Entry importOf(String key) throws ArtifactDescriptorException {
    if (first(it -> it.isManaged && it.key.equals(key)) != null) {
      return null;
    }
    for (Entry each : entries) {
      if (each.isImport() && boms.managedBy(bomOf(each)).containsKey(key)) {
        return each;
      }
    }
    return null;
  }

  /** Whether another version of this BOM would decide the version of the library. */
  boolean wouldDecide(Artifact bom, String key) throws ArtifactDescriptorException {
    if (first(it -> it.isManaged && it.key.equals(key)) != null) {
      return false;
    }
    Entry own = first(it -> it.isImport() && it.key.equals(keyOf(bom)));
    Entry winner = own == null ? null : importOf(key);
    return winner == null || entries.indexOf(own) <= entries.indexOf(winner);
  }

  /** The import that manages the library now is this BOM, in some version. */
  boolean isManagedBy(Artifact bom, String key) throws ArtifactDescriptorException {
    Entry winner = importOf(key);
    return winner != null && winner.key.equals(keyOf(bom));
  }

  boolean isDeclaredWithVersion(String key) {
    return first(it -> !it.isManaged && it.key.equals(key) && it.written.getVersion() != null)
        != null;
  }

  private static String keyOf(Artifact artifact) {
    return artifact.getGroupId() + ":" + artifact.getArtifactId();
  }

  private Artifact bomOf(Entry entry) {
    return new DefaultArtifact(entry.key + ":pom:" + evaluate(entry.written.getVersion()));
  }

  private Entry first(Predicate<Entry> isWanted) {
    return entries.stream().filter(isWanted).findFirst().orElse(null);
  }

  /** The version's text, or the property that it ends up at. A parent's can be overridden. */
  private JsonObject setBy(Entry entry) {
    JsonObject setting = entry.place();
    boolean isUsers = entry.section.isUsers();
    String text = entry.written.getVersion();
    for (int step = 0; step < LONGEST_CHAIN; step++) {
      Matcher property = PROPERTY.matcher(text.trim());
      Section definer = property.matches() ? definerOf(property.group(1)) : null;
      if (definer == null) {
        break;
      }
      isUsers = definer.isUsers();
      Section own =
          sections.stream().filter(it -> !(it.model instanceof Profile)).findFirst().get();
      setting = (isUsers ? definer : own).place("property");
      setting.addProperty("name", property.group(1));
      text = definer.model.getProperties().getProperty(property.group(1));
    }
    JsonObject source = new JsonObject();
    source.add("setting", setting);
    if (!isUsers) {
      MavenProject parent = sections.stream().filter(it -> !it.isUsers()).findFirst().get().owner;
      source.addProperty("chooser", parent.getArtifactId() + " " + parent.getVersion());
    }
    return source;
  }

  private Section definerOf(String property) {
    return sections.stream()
        .filter(it -> it.model.getProperties().containsKey(property))
        .findFirst()
        .orElse(null);
  }

  /** The effective model has evaluated each property. */
  private String evaluate(String text) {
    StringBuffer result = new StringBuffer();
    Matcher property = PROPERTY.matcher(text);
    while (property.find()) {
      String value = valueOf(property.group(1));
      property.appendReplacement(result, Matcher.quoteReplacement(String.valueOf(value)));
    }
    return property.appendTail(result).toString();
  }

  private String valueOf(String property) {
    MavenProject owner = property.contains("parent.") ? project.getParent() : project;
    if (owner != null && property.matches("((project|pom)\\.)?(parent\\.)?(version|groupId)")) {
      return property.endsWith("version") ? owner.getVersion() : owner.getGroupId();
    }
    return session
        .getUserProperties()
        .getProperty(property, project.getProperties().getProperty(property));
  }
}
