// Small parts that every tab uses.
import { type LucideIcon, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Files, Picture } from "./messages";

const TYPING_PAUSE_MILLISECONDS = 1200;

type ButtonProps = {
  label: string;
  icon?: LucideIcon;
  /** A "bare" button shows only its icon, and a "short" one does so on a narrow screen. */
  look?: string;
  disabled?: boolean;
  pressed?: boolean;
  onClick(): unknown;
};

export function Button({ label, icon: Icon, look = "", disabled, pressed, onClick }: ButtonProps) {
  // A disabled button would drop the keyboard's focus.
  return (
    <button type="button" class={`button ${look}`} title={/bare|short/.test(look) ? label : undefined} aria-disabled={disabled} aria-pressed={pressed} onClick={() => disabled || onClick()}>
      {Icon && <Icon size={18} aria-hidden="true" />}
      <span>{label}</span>
    </button>
  );
}

type FileButtonProps = Omit<ButtonProps, "onClick"> & { accept?: string; folder?: boolean; onFiles(files: File[]): unknown };

export function FileButton({ accept, folder, onFiles, ...button }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const choose = (chooser: HTMLInputElement) => {
    if (chooser.files?.length) onFiles([...chooser.files]);
    chooser.value = "";
  };
  useLayoutEffect(() => void input.current?.toggleAttribute("webkitdirectory", Boolean(folder)), [folder]);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input ref={input} type="file" hidden accept={accept} onChange={(event) => choose(event.currentTarget)} />
    </>
  );
}

/** The handlers for an element on which files may be dropped. */
export const dropTarget = (use: (dropped: DataTransfer) => unknown) => ({
  onDragOver: (event: DragEvent) => event.preventDefault(),
  onDrop(event: DragEvent) {
    event.preventDefault();
    event.stopPropagation();
    if (event.dataTransfer?.files.length) use(event.dataTransfer);
  },
});

export function Pixels({ picture, files }: { picture: Picture; files: Files }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const bytes = files[picture.file];
  useLayoutEffect(() => {
    canvas.current?.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(bytes.buffer), picture.width), 0, 0);
  }, [bytes, picture.width]);
  return <canvas ref={canvas} class="pixels" width={picture.width} height={picture.height} aria-hidden="true" />;
}

type TextFieldProps = { label: string; value: string; longest?: number; rows?: number; commit(text: string): Promise<unknown> };

/** It commits on Enter, on leaving and at a pause in typing, and keeps a text that was refused so that it can be mended. */
export function TextField({ label, value, longest, rows, commit }: TextFieldProps) {
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const typing = useRef({ timer: 0, isUnsent: false, isUnfinished: false });
  const id = useId();
  const send = () => {
    clearTimeout(typing.current.timer);
    if (typing.current.isUnsent && field.current) commit(field.current.value);
    typing.current.isUnsent = false;
  };
  const onInput = () => {
    clearTimeout(typing.current.timer);
    // An empty field asks for the game's own words, which must not come while the user is about to type others.
    typing.current = { isUnsent: true, isUnfinished: true, timer: field.current?.value.trim() ? setTimeout(send, TYPING_PAUSE_MILLISECONDS) : 0 };
  };
  const onChange = () => {
    typing.current.isUnfinished = false;
    send();
  };
  useLayoutEffect(() => {
    if (field.current && !(typing.current.isUnfinished && document.activeElement === field.current)) field.current.value = value;
  }, [value]);
  useEffect(() => {
    const warn = (event: Event) => typing.current.isUnsent && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, []);
  const shared = { id, ref: field, maxLength: longest, dir: "auto" as const, onInput, onChange };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? <textarea rows={rows} {...shared} /> : <input type="text" autocomplete="off" {...shared} />}
    </div>
  );
}

export type Option = [value: string, words: string, isDisabled?: boolean];
type ChooserProps = { label: string; value: string; options: Option[]; choose(value: string): unknown };

/** A choice that is refused or cancelled does not stay on show. */
export function Select({ label, value, options, choose }: ChooserProps) {
  const id = useId();
  const latest = useRef(value);
  latest.current = value;
  async function change(list: HTMLSelectElement) {
    await choose(list.value);
    list.value = latest.current;
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => change(event.currentTarget)}>
        {options.map(([name, words, isDisabled]) => <option key={name} value={name} disabled={isDisabled}>{words}</option>)}
      </select>
    </div>
  );
}

export function Segments({ label, value, options, choose }: ChooserProps) {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([name, words]) => <Button key={name} label={words} pressed={name === value} onClick={() => name === value || choose(name)} />)}
      </div>
    </fieldset>
  );
}

export function Dialog({ title, look = "", onClose, children }: { title: string; look?: string; onClose(): void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class={look} aria-labelledby={id} onClose={onClose}>
      <header>
        <h2 id={id} dir="auto">{title}</h2>
        <Button label="Close" icon={X} look="bare" onClick={() => dialog.current?.close()} />
      </header>
      {children}
    </dialog>
  );
}
