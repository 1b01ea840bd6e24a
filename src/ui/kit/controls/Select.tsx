import { ChevronDown } from 'lucide-react';

interface SelectProps<Value> {
  /** The accessible name. */
  label: string;
  value: Value;
  options: readonly { value: Value; label: string }[];
  onChange(value: Value): void;
  size?: 'normal' | 'small';
  disabled?: boolean;
}

export function Select<Value extends string | number>(props: SelectProps<Value>) {
  const { label, value, options, onChange, size, disabled } = props;
  return (
    <span className="select" data-size={size}>
      <select
        aria-label={label}
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(options[event.target.selectedIndex].value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden />
    </span>
  );
}
