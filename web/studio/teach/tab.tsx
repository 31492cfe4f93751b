// The Teach tab: two things whose rules are taught by playing.
import { useSignal } from "@preact/signals";
import { tab } from "../activity";
import { Button } from "../widgets";
import { Arena } from "./arena";
import { RoomTeacher } from "./room";

const PARTS = [["A puzzle room", RoomTeacher], ["An arcade game", Arena]] as const;

export function TeachTab() {
  const chosen = useSignal<string>(PARTS[0][0]);
  const chooser = (
    <div class="segments" role="group" aria-label="What to teach">
      {PARTS.map(([name]) => <Button key={name} label={name} pressed={chosen.value === name} onClick={() => (chosen.value = name)} />)}
    </div>
  );
  return <>{PARTS.map(([name, Part]) => <Part key={name} isShown={tab.value === "Teach" && chosen.value === name} chooser={chooser} />)}</>;
}
