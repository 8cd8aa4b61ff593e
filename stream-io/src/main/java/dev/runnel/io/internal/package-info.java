/// What the packages of this module share, and users do not see.
package dev.runnel.io.internal;
