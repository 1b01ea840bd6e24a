import { useMemo, useState } from 'react';
import { encode } from 'uqr';
import { sharing as words } from '../../../messages/en/sharing.ts';

/** What the largest QR code holds. */
const MOST_CHARACTERS = 2953;
const QUIET_MODULES = 3;

export function QrCode({ url }: { url: string }) {
  const [enlarged, setEnlarged] = useState(false);
  const code = useMemo(
    () => (url.length > MOST_CHARACTERS ? null : encode(url, { ecc: 'L', border: QUIET_MODULES })),
    [url],
  );
  if (!code) return <p className="hint">{words.tooLongForQr}</p>;
  const path = code.data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
  return (
    <button type="button" className="qr-code" aria-pressed={enlarged} onClick={() => setEnlarged(!enlarged)}>
      <svg role="img" aria-label={words.qrCode} viewBox={`0 0 ${code.size} ${code.size}`} shapeRendering="crispEdges">
        <path d={path} />
      </svg>
      <span>{enlarged ? words.shrinkQr : words.enlargeQr}</span>
    </button>
  );
}
