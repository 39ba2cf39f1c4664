package io.penstock.cli.script;

import io.penstock.core.record.SessionCharset;
import org.jspecify.annotations.Nullable;

/** The character sets of a run. A flag wins over the script's SET SESSION CHARSET. */
public final class CharsetChoice {
  private final @Nullable SessionCharset sessionFlag;
  private final @Nullable SessionCharset scriptFlag;
  private SessionCharset namedInScript = SessionCharset.DEFAULT;

  /** Takes the values of {@code -c} and of the flag for the script's own encoding. */
  public CharsetChoice(@Nullable String sessionFlag, @Nullable String scriptFlag) {
    this.sessionFlag = sessionFlag == null ? null : CharacterSets.named(sessionFlag);
    this.scriptFlag = scriptFlag == null ? this.sessionFlag : CharacterSets.named(scriptFlag);
  }

  public void nameInScript(String name) {
    namedInScript = CharacterSets.named(name);
  }

  public SessionCharset session() {
    return sessionFlag == null ? namedInScript : sessionFlag;
  }

  /** Returns the encoding of the script lines that are still to be read. */
  public SessionCharset script() {
    if (scriptFlag != null) {
      return scriptFlag;
    }
    // A script that names UTF16 was evidently not written in it.
    return namedInScript == SessionCharset.UTF16 ? SessionCharset.DEFAULT : namedInScript;
  }
}
