/** What an isolated WAR holds besides its plugins. Not API. */
package io.pandora.war;
