/**
 * Makes later starts faster, and times this one: the recorder of hot classes, the training run's
 * linker and plan, and the verbose output. It changes no lookup, and knows nothing of views,
 * rewriting or hosting.
 */
package io.pandora.container.startup;
