import type { Db } from "../../db/database.ts";
import { GuessRecords } from "../../db/guess/guess-records.ts";
import { Log } from "../../db/log/log.ts";
import type { Phase } from "../../domain/guess/position.ts";
import type { Person } from "../../interactions/call.ts";

/** The console's own place. Its menu reads here what to ask, and changes things only through commands. */
export class ConsolePlace {
  constructor(
    private readonly db: Db,
    private readonly hostZone: string,
    readonly id = "console",
  ) {}

  log(user: Person): Promise<Log> {
    return Log.open(this.db, { id: "", place: this.id, user, mentioned: [] }, this.hostZone);
  }

  /** Undefined unless the person has a game of Guess a Card running. */
  async guessPhase(user: Person): Promise<Phase | undefined> {
    const player = await new GuessRecords(this.db, this.id).player(user.id);
    const session = player?.game?.session;
    return session?.isOver === false ? session.position.phase : undefined;
  }
}
